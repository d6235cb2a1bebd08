# Ice and icebreakers under names from the Android setting. This file can be deleted.
# The numbers are our own editable data, not the book's: ice strengths follow fans' play notes, and the
# types, most effects and every icebreaker's strength are our guesses. With the book, correct them here.

ice:
  Ice Wall: {type: barrier, strength: 5}
  Fire Wall: {type: barrier, strength: 6}
  Great Wall: {type: barrier, strength: 6}
  Heimdall 1.0: {type: barrier, strength: 7, study_lowers: 2}
  Hadrian's Wall: {type: barrier, strength: 8, reinforce: 2}
  Pop-Up: {type: code gate, strength: 2, blocks: false, strain: 2}
  Authenticator: {type: code gate, strength: 3, eject: true}
  Enigma: {type: code gate, strength: 3, needs_study: true}
  Syn 2.2: {type: code gate, strength: 6, eject: true, setback: 2}
  Sentinel: {type: sentry, strength: 3, blocks: false, alert: true}
  Hawk's Eye: {type: sentry, strength: 4, blocks: false, alert: true, traces: 1}
  Shinobi: {type: sentry, strength: 3, wounds: 3}
  Viktor 2.0: {type: code gate, strength: 4, strain: 3}
  Janus 1.0: {type: sentry, strength: 9, wounds: 6}
  # A plainer set, for the core book's simpler hacking.
  Simple Firewall: {type: barrier, strength: 3}
  Simple Sentry: {type: sentry, strength: 2, blocks: false, alert: true, traces: 1}
  Simple Gate: {type: code gate, strength: 2, eject: true}
  Simple Pop-Up: {type: code gate, strength: 1, blocks: false, strain: 2}

icebreakers:
  Basic Fracter: {breaks: barrier, strength: 3}
  Good Fracter: {breaks: barrier, strength: 4}
  Elite Fracter: {breaks: barrier, strength: 6}
  Basic Decoder: {breaks: code gate, strength: 2}
  Good Decoder: {breaks: code gate, strength: 3}
  Elite Decoder: {breaks: code gate, strength: 4}
  Basic Killer: {breaks: sentry, strength: 2}
  Good Killer: {breaks: sentry, strength: 3}
  Elite Killer: {breaks: sentry, strength: 4}
  Basic Universal: {breaks: any, strength: 1}
  Good Universal: {breaks: any, strength: 2}
  Elite Universal: {breaks: any, strength: 3}
