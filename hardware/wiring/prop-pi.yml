metadata: {title: "6 m prop on a Raspberry Pi's own pins", board: pi}

connectors:
  BOARD:
    <<: *part
    type: Raspberry Pi, 40-pin header
    pins: [17, 23, 21, 19, 29, 31, 22, 8, 10, 12, 11, 33, 16, 18, 2, 6]
    pinlabels: [3V3, SCK, MISO, MOSI, D5, D6, D25, TX, RX, D18, D17, D13, D23, D24, 5V, GND]
    notes: |-
      The numbers count header pins: 1 has the
      square pad, and even ones are at the edge.
      D5 means GPIO 5.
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
  - [BOARD: [3V3, SCK, MISO, MOSI, D5, D6], W1: [1-6], READER: [VCC, SCK, MISO, MOSI, SS, RSTPDN]]
  - [READER: GND, --, GND.]
  - [BOARD: [D25, TX, RX], W2: [1-3], RADIO: [NRST, RXD, TXD]]
  - [RADIO: 1, --, REGULATOR: VOUT]
  - [RADIO: 6, --, GND.]
  - [REGULATOR: GND, --, GND.]
  - [REGULATOR: VIN, --, V5.]
  - [BOARD: D18, W3: 1, LIGHTS: DATA]
  - [BOARD: D17, W4: 1, BUTTON: 1]
  - [BUTTON: 2, --, GND.]
  - [BOARD: D13, W5: 1, R3: 1]
  - [R3: 2, --, PIEZO: 1]
  - [PIEZO: 2, --, GND.]
  - [BOARD: D23, W6: 1, RELAY1: IN]
  - [BOARD: D24, W7: 1, RELAY2: IN]
  - [V5., W8: 1, BOARD: 5V]
  - [GND., W9: 1, BOARD: GND]
