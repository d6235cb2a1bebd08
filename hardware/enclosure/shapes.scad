// What both enclosures are made of. Each is modelled as assembled, with its back on z = 0 and y up.

include <parts.scad>

play = 0.4;    // Design: round every part. Raise it if your printer runs tight
fence = 1.6;   // Design: four lines of a 0.4 mm nozzle
groove = 0.8;  // Design: the depth of the marks
post = 7;      // Design: the width of a screw's post
nudge = 0.01;  // Design: keeps faces from coinciding
$fn = 24;      // Design

// A part is [name, the middle of its underside, size].
function named(parts, name) = [for (part = parts) if (part[0] == name) part][0];

module block(at, size) translate(at - [size.x / 2, size.y / 2, 0]) cube(size);

module blocks(parts) for (part = parts) color(tint(part[0])) block(part[1], part[2]);

function tint(name) =
    name == "reader" ? "crimson" : name == "radio" ? "royalblue" : name == "battery" ? "skyblue" :
    name == "perfboard" || name == "driver" ? "tan" : name == "board" ? "seagreen" : "silver";

// Four corners that hold a board `lift` above the surface, so that no hole pattern need be known.
module cradle(size, lift, grip = 2) {
    half = [size.x / 2 + play, size.y / 2 + play];
    reach = 3;
    for (x = [0, 1], y = [0, 1]) mirror([x, 0, 0]) mirror([0, y, 0]) translate(half) difference() {
        translate([-reach, -reach, -nudge]) cube([reach + fence, reach + fence, lift + grip]);
        translate([-reach - 1, -reach - 1, lift]) cube([reach + 1, reach + 1, grip + 1]);
    }
}

// Cut into a face at z = 0. The V is steeper than 45 degrees, so the face prints on the bed.
module ring_mark(radius) rotate_extrude($fn = 36)
    polygon([[radius - groove * 0.9, nudge], [radius, -groove], [radius + groove * 0.9, nudge]]);

// Cut into a face at z = 0.
module countersink(shank, head, depth) rotate_extrude($fn = 16) {
    r = shank / 2 + play / 2;
    polygon([[0, 1], [head / 2, 1], [head / 2, 0], [r, (r - head / 2) * 1.1], [r, -depth], [0, -depth]]);
}

// The screw cuts its own thread in this.
module pilot_hole(top) translate([0, 0, top - screw_length]) cylinder(d = screw * 0.87, h = screw_length + 1, $fn = 12);

module face_down(top) rotate([0, 180, 0]) translate([0, 0, -top]) children();

function screw_part(at, top) = ["screw", [at.x, at.y, top - screw_length], [screw_head, screw_head, screw_length]];
