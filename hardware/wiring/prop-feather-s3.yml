metadata: {title: "6 m prop on a Feather ESP32-S3", board: adafruit_feather_esp32s3_4mbflash_2mbpsram}

connectors:
  BOARD:
    <<: *part
    type: Adafruit Feather ESP32-S3
    pins: [3V, SCK, MI, MO, 10, 9, 6, TX, RX, 5, A1, A2, 11, 12, USB, GND]
    pinlabels: [3V3, SCK, MISO, MOSI, D10, D9, D6, TX, RX, D5, A1, A2, D11, D12, VBUS, GND]
    notes: |-
      The outer marks are printed on the board.
      Fit no battery.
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
  - [BOARD: [3V3, SCK, MISO, MOSI, D10, D9], W1: [1-6], READER: [VCC, SCK, MISO, MOSI, SS, RSTPDN]]
  - [READER: GND, --, GND.]
  - [BOARD: [D6, TX, RX], W2: [1-3], RADIO: [NRST, RXD, TXD]]
  - [RADIO: 1, --, REGULATOR: VOUT]
  - [RADIO: 6, --, GND.]
  - [REGULATOR: GND, --, GND.]
  - [REGULATOR: VIN, --, V5.]
  - [BOARD: D5, W3: 1, LIGHTS: DATA]
  - [BOARD: A1, W4: 1, BUTTON: 1]
  - [BUTTON: 2, --, GND.]
  - [BOARD: A2, W5: 1, R3: 1]
  - [R3: 2, --, PIEZO: 1]
  - [PIEZO: 2, --, GND.]
  - [BOARD: D11, W6: 1, RELAY1: IN]
  - [BOARD: D12, W7: 1, RELAY2: IN]
  - [V5., W8: 1, BOARD: VBUS]
  - [GND., W9: 1, BOARD: GND]
