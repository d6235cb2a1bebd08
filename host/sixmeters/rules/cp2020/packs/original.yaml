# Our own programs, decks and links: enough to play with no other pack.
programs:
  Crowbar: {class: intrusion, strength: 4, mu: 2, dice: 1d10, noise: 5}
  Rust: {class: intrusion, strength: 3, mu: 3, delay: 1, noise: 10}
  Hairpin: {class: decryption, strength: 4, mu: 2}

  Goose: {class: detection, strength: 3, mu: 4, family: bird}
  Magpie: {class: detection, strength: 4, mu: 5, family: bird, traces: true}
  Bailiff: {class: detection, strength: 3, mu: 6, traces: true, effect: cut}
  Lantern: {class: detection, strength: 2, mu: 1, effect: reveal}
  Fog: {class: stealth, strength: 4, mu: 2, against: {bird: 5}}

  Sandbag: {class: protection, strength: 3, mu: 1, softens: {Live Rail: 2}}
  Backhand: {class: protection, strength: 5, mu: 2, effect: reflect, only: [Nettle, Flashbulb]}

  Solvent: {class: anti-ice, strength: 4, mu: 4, effect: weaken, dice: 1d6}
  Brownout: {class: anti-system, strength: 3, mu: 2, effect: crash, dice: 1d6}
  Silverfish: {class: anti-system, strength: 3, mu: 2, effect: virus}
  Nettle: {class: anti-personnel, strength: 4, mu: 3, effect: wound, dice: 1d6}
  Flashbulb: {class: anti-personnel, strength: 4, mu: 3, effect: stun, dice: 2}
  Flypaper: {class: anti-personnel, strength: 4, mu: 3, effect: hold, dice: 2}
  Live Rail: {class: anti-personnel, strength: 6, mu: 6, effect: wound, dice: 2d6, traces: true}

  Doorman: {class: controller, strength: 6, mu: 1, controls: [door, lift]}
  Stagehand: {class: controller, strength: 5, mu: 2, controls: [video, camera, sensor, microphone, speaker]}
  Valet: {class: controller, strength: 4, mu: 2, controls: [vehicle], effect: autopilot}

  Darning Egg: {class: utility, strength: 5, mu: 2, effect: repair}
  Mothball: {class: utility, strength: 6, mu: 1, effect: cure}
  Pack Mule: {class: demon, strength: 4, mu: 5, carries: 3}

decks:
  Lunchbox: {speed: 1, mu: 12, wall: 3}
  Nightjar: {speed: 2, mu: 20, wall: 4}

ldls:
  Lagos: {security: 1, trace: 3}
  Valparaiso: {security: 2, trace: 4}
  Reykjavik: {security: 3, trace: 6}
