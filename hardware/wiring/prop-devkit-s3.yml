metadata: {title: "6 m prop on an ESP32-S3-DevKitC-1", board: espressif_esp32s3_devkitc_1_n8r8}

connectors:
  BOARD:
    <<: *part
    type: ESP32-S3-DevKitC-1-N8R8
    pins: [3V3, 12, 13, 11, 10, 9, 16, 17, 18, 4, 7, 15, 5, 6, 5V, G]
    pinlabels: [3V3, IO12, IO13, IO11, IO10, IO9, IO16, IO17, IO18, IO4, IO7, IO15, IO5, IO6, 5V, GND]
    notes: |-
      The outer marks are printed on the board,
      all on one side. Use the socket
      marked USB, not UART.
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
  - [BOARD: [3V3, IO12, IO13, IO11, IO10, IO9], W1: [1-6], READER: [VCC, SCK, MISO, MOSI, SS, RSTPDN]]
  - [READER: GND, --, GND.]
  - [BOARD: [IO16, IO17, IO18], W2: [1-3], RADIO: [NRST, RXD, TXD]]
  - [RADIO: 1, --, REGULATOR: VOUT]
  - [RADIO: 6, --, GND.]
  - [REGULATOR: GND, --, GND.]
  - [REGULATOR: VIN, --, V5.]
  - [BOARD: IO4, W3: 1, LIGHTS: DATA]
  - [BOARD: IO7, W4: 1, BUTTON: 1]
  - [BUTTON: 2, --, GND.]
  - [BOARD: IO15, W5: 1, R3: 1]
  - [R3: 2, --, PIEZO: 1]
  - [PIEZO: 2, --, GND.]
  - [BOARD: IO5, W6: 1, RELAY1: IN]
  - [BOARD: IO6, W7: 1, RELAY2: IN]
  - [V5., W8: 1, BOARD: 5V]
  - [GND., W9: 1, BOARD: GND]
