# What the sheets share. It goes before each of them: wireviz --prepend _parts.yml dock-pico.yml
options: {color_mode: full}
tweak:
  override:
    graph: {ranksep: "1.0", nodesep: "0.22"}
    edge: {style: bold}

part: &part {show_pincount: false}
bundle: &bundle {category: bundle, show_name: false, show_wirecount: false}

# Flags of the same name are joined, on every sheet.
ground: &ground {style: simple, show_name: false, type: GND, bgcolor: "#CCCCCC"}
five_volts: &five_volts {style: simple, type: 5 V, bgcolor: "#FFB0B0"}

# Switches: Elechouse's V3 manual, as other builders quote it. RSTO against RSTPDN: their reports.
reader: &reader
  <<: *part
  type: PN532 module V3
  pins: [VCC, SCK, MISO, MOSI, SS, RSTPDN, GND]
  pinlabels: [3.3 V, clock, data out, data in, select, reset, ground]
  notes: |-
    Go by the printed names, not this order.
    Switches for SPI: 1 OFF, 2 ON.
    RSTPDN is not RSTO. Leave RSTO and IRQ open.
reader_wires: &reader_wires {<<: *bundle, colors: [OG, YE, GN, BU, VT, GY]}

radio: &radio
  <<: *part
  type: REYAX RYUW122_Lite
  pinlabels: [VDD, NRST, RXD, TXD, PA7, GND]
  notes: |-
    5 V on any pin destroys it.
    Leave PA7 open.
radio_wires: &radio_wires {<<: *bundle, colors: [GY, YE, GN]}

regulator: &regulator
  <<: *part
  type: Pololu D24V5F3
  pins: [VOUT, GND, VIN]
  pinlabels: [3.3 V out, ground, 5 V in]
  notes: |-
    Leave SHDN open. VOUT feeds only the
    radio: never join it to the board's 3.3 V.

# Each of these stands for the connector of the same name on the sheet that it names.
strip_sheet: &strip_sheet {<<: *part, type: see the strip sheet, pins: [DATA], bgcolor: "#FFF2C0"}
relay_sheet: &relay_sheet {<<: *part, type: "optional: see the relay sheet", pins: [IN], bgcolor: "#FFF2C0"}

button: &button {<<: *part, type: "push button, normally open", pincount: 2}
piezo: &piezo {<<: *part, type: "optional piezo, either way round", pincount: 2}
piezo_resistor: &piezo_resistor {<<: *part, type: 330 Ω, pincount: 2}

# Lead order: KiCad's symbol for the PN2222A.
transistor: &transistor
  <<: *part
  type: PN2222A
  pins: [C, B, E]
  pinlabels: [collector, base, emitter]
  notes: |-
    Flat face towards you, legs down: E, B, C.
    A P2N2222A or BC547 is the reverse.
diode: &diode {<<: *part, type: "1N4001, flyback", pins: [K, A], pinlabels: [banded end, plain end]}
