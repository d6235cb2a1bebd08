metadata: {title: "The wearable tag", board: adafruit_feather_rp2040}

connectors:
  BATTERY:
    <<: *part
    type: "3.7 V, 4400 mAh, protected"
    pins: [plus, minus]
    pinlabels: [red, black]
    notes: |-
      Plug it in last. Red must meet
      the + printed by the socket.
  BOARD:
    <<: *part
    type: Adafruit Feather RP2040
    pins: [JST+, JST−, 3.3V, 6, TX, RX, GND, 5, BAT, A0, EN]
    pinlabels: [socket plus, socket minus, 3V3, D6, TX, RX, GND, D5, VBAT, A0, EN]
    notes: |-
      The outer marks are printed on the board.
      Its USB socket charges the battery.
  RADIO: *radio
  C3: {<<: *part, type: "100 µF, 10 V", pins: [plus, minus], pinlabels: [long leg, stripe]}
  R6: {<<: *part, type: 1 kΩ, pincount: 2}
  Q2: *transistor
  MOTOR: {<<: *part, type: vibration motor, pins: [plus, minus], pinlabels: [red, blue]}
  D3: *diode
  R7: {<<: *part, type: "100 kΩ, 1 %", pincount: 2}
  R8: {<<: *part, type: "100 kΩ, 1 %", pincount: 2}
  C4: {<<: *part, type: 100 nF, pincount: 2}
  POWER: {<<: *part, type: slide switch, pins: [middle, end], pinlabels: [common, either one], notes: closed is off}
  GND: *ground
  V3: {style: simple, type: 3.3 V, bgcolor: "#FFD8A0"}

cables:
  W1: {<<: *bundle, colors: [OG, GY, YE, GN, BK]}
  W2: {<<: *bundle, colors: [BU]}
  W3: {<<: *bundle, colors: [RD]}
  W4: {<<: *bundle, colors: [VT]}
  W5: {<<: *bundle, colors: [WH]}

connections:
  - [BATTERY: [plus, minus], --, BOARD: [JST+, JST−]]
  - [V3., --, BOARD: 3.3V]
  - [GND., --, BOARD: GND]
  - [BOARD: [3V3, D6, TX, RX, GND], W1: [1-5], RADIO: [VDD, NRST, RXD, TXD, GND]]
  - [RADIO: [1, 6], --, C3: [plus, minus]]
  - [BOARD: D5, W2: 1, R6: 1]
  - [R6: 2, --, Q2: B]
  - [V3., --, MOTOR: plus]
  - [Q2: C, --, MOTOR: minus]
  - [Q2: E, --, GND.]
  - [MOTOR: [plus, minus], --, D3: [K, A]]
  - [BOARD: VBAT, W3: 1, R7: 1]
  - [R7: 2, --, R8: 1]
  - [BOARD: A0, W4: 1, R8: 1]
  - [R8: [1, 2], --, C4: [1, 2]]
  - [GND., --, R8: 2]
  - [BOARD: EN, W5: 1, POWER: middle]
  - [POWER: end, --, GND.]
