metadata: {title: "6 m prop on a Pico", board: raspberry_pi_pico}

connectors:
  BOARD:
    <<: *part
    type: Raspberry Pi Pico
    pins: [36, 24, 21, 25, 22, 26, 4, 1, 2, 20, 19, 14, 16, 17, 40, 38]
    pinlabels: [3V3, GP18, GP16, GP19, GP17, GP20, GP2, GP0, GP1, GP15, GP14, GP10, GP12, GP13, VBUS, GND]
    notes: |-
      The outer numbers are not GP numbers.
      Chip towards you, USB up: 1 to 20 run
      down the left, 21 to 40 up the right.
  READER: *reader
  RADIO: *radio
  REGULATOR: *regulator
  LIGHTS: *strip_sheet
  BUTTON: *button
  R3: *piezo_resistor
  PIEZO: *piezo
  RELAY1: *relay_sheet
  RELAY2: *relay_sheet
  GND: *ground
  V5: *five_volts

cables:
  W1: *reader_wires
  W2: *radio_wires
  W3: {<<: *bundle, colors: [GN]}
  W4: {<<: *bundle, colors: [WH]}
  W5: {<<: *bundle, colors: [BU]}
  W6: {<<: *bundle, colors: [BN]}
  W7: {<<: *bundle, colors: [PK]}
  W8: {<<: *bundle, colors: [RD]}
  W9: {<<: *bundle, colors: [BK]}

connections:
  - [BOARD: [3V3, GP18, GP16, GP19, GP17, GP20], W1: [1-6], READER: [VCC, SCK, MISO, MOSI, SS, RSTPDN]]
  - [READER: GND, --, GND.]
  - [BOARD: [GP2, GP0, GP1], W2: [1-3], RADIO: [NRST, RXD, TXD]]
  - [RADIO: 1, --, REGULATOR: VOUT]
  - [RADIO: 6, --, GND.]
  - [REGULATOR: GND, --, GND.]
  - [REGULATOR: VIN, --, V5.]
  - [BOARD: GP15, W3: 1, LIGHTS: DATA]
  - [BOARD: GP14, W4: 1, BUTTON: 1]
  - [BUTTON: 2, --, GND.]
  - [BOARD: GP10, W5: 1, R3: 1]
  - [R3: 2, --, PIEZO: 1]
  - [PIEZO: 2, --, GND.]
  - [BOARD: GP12, W6: 1, RELAY1: IN]
  - [BOARD: GP13, W7: 1, RELAY2: IN]
  - [V5., W8: 1, BOARD: VBUS]
  - [GND., W9: 1, BOARD: GND]
