metadata: {title: "The strip and its level shifter, for every prop"}

connectors:
  LIGHTS: {<<: *strip_sheet, type: from the board's sheet}
  # Pins: KiCad's symbol for the 74LS125, whose pinout the family shares.
  U1:
    <<: *part
    type: 74AHCT125 level shifter
    pins: [14, 3, 2, 1, 4, 5, 7, 9, 10, 12, 13]
    pinlabels: [VCC, 1Y, 1A, 1OE, 2OE, 2A, GND, 3A, 3OE, 4A, 4OE]
    notes: |-
      From above, notch up: 1 to 7 run down
      the left, 8 to 14 up the right.
      Leave 6, 8 and 11 open.
  R1: {<<: *part, type: 4.7 kΩ, pincount: 2, notes: keeps the line quiet in a reset}
  R2: {<<: *part, type: 330 Ω, pincount: 2, notes: close to the first pixel}
  C1: {<<: *part, type: "1000 µF, 10 V", pins: [plus, minus], pinlabels: [long leg, stripe]}
  C2: {<<: *part, type: 100 nF, pincount: 2, notes: close to U1}
  STRIP:
    <<: *part
    type: "WS2812B, 5 V, 60 pixels"
    pins: [5V, DIN, GND]
    pinlabels: [supply, data, ground]
    notes: |-
      Use the end that the arrows point away from.
      Go by the printed names, not the wire colours.
  GND: *ground
  V5: *five_volts

connections:
  - [V5., --, C2: 1]
  - [C2: 2, --, GND.]
  - [V5., --, U1: 14]
  - [LIGHTS: DATA, --, U1: 2]
  - [LIGHTS: DATA, --, R1: 1]
  - [R1: 2, --, GND.]
  - [U1: 3, --, R2: 1]
  - [R2: 2, --, STRIP: DIN]
  - [U1: [1, 4, 5, 7, 9, 10, 12, 13], --, GND.G1]
  - [V5., --, STRIP: 5V]
  - [STRIP: [5V, GND], --, C1: [plus, minus]]
  - [GND., --, STRIP: GND]
