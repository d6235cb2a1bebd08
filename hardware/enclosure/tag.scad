// The tag: a flat box for a strap, with the radio in a top corner, away from the battery.
//   openscad -o base.stl -D 'show="base"' tag.scad

include <shapes.scad>

show = "open";  // [open, base, lid]
wall = 2;       // Design
face = 2;       // Design: all that lies over the antenna
strap = 25;     // Design: the width of the webbing
aisle = 12;     // Design: between the battery and the boards, for its plug and the screws' posts
padding = 1.5;  // Design: for foam over the battery, which the lid must never squeeze

column = max(feather.x, radio.x);
margin = play + fence;
inside = [
    battery.x + aisle + column + play + margin,
    max(feather.y + radio.y + 4 * margin, battery.y + driver.y + 3 * margin),
];
depth = wall + battery.z + padding;
top = depth + face;

column_x = inside.x - margin - column / 2;
aisle_x = play + battery.x + aisle / 2;
posts = [[aisle_x, 26], [aisle_x - 12, inside.y - post / 2 + 1], [aisle_x, 46]];
board_at = [column_x, play + feather.y / 2, wall + solder];
switch_at = [inside.x + wall - slide_switch.x / 2, 36, depth - slide_switch.z];

fixed = [
    ["battery", [play + battery.x / 2, play + battery.y / 2, wall], battery],
    ["board", board_at, feather],
    ["battery plug", [column_x - (feather.x + battery_plug.x) / 2, play + battery_socket, board_at.z + 1], battery_plug],
    ["driver", [1 + driver.x / 2, inside.y - 1 - driver.y / 2, wall], driver],
    ["motor", [driver.x + 3 + motor.x / 2, battery.y + 4 + motor.y / 2, wall], motor],
    ["switch", switch_at, slide_switch],
    ["usb plug", [column_x, play - usb_plug.y / 2, board_at.z + usb_socket_height - usb_plug.z / 2], usb_plug],
];
on_lid = [["radio", [column_x, inside.y - margin - play - radio.y / 2, depth - solder - radio.z], radio]];

module outline() offset(wall) square(inside);

module ears() for (x = [-wall - 4, inside.x + wall + 4]) translate([x, inside.y / 2]) difference() {
    offset(3) square([6, strap + 4], center = true);
    square([3.5, strap + 1], center = true);
}

// With a pointed roof, which needs no support.
module usb_way() let (at = named(fixed, "usb plug")[1], half = usb_plug.x / 2 + play, high = usb_plug.z + 2 * play)
    translate([at.x, nudge, at.z - play]) rotate([90, 0, 0]) linear_extrude(wall + 1)
        polygon([[-half, 0], [half, 0], [half, high], [0, high + half * 1.05], [-half, high]]);

module base() {
    linear_extrude(wall) outline();
    linear_extrude(2 * wall) difference() {
        ears();
        offset(-wall / 2) outline();
    }
    difference() {
        translate([0, 0, wall - nudge]) linear_extrude(depth - wall + nudge) {
            difference() {
                outline();
                square(inside);
            }
            for (at = posts) translate(at) circle(d = post, $fn = 12);
        }
        for (at = posts) translate(at) pilot_hole(depth);
        usb_way();
        block(switch_at, slide_switch + [1, 2 * play, 1]);
    }
    translate([board_at.x, board_at.y, wall]) cradle(feather, solder);
    // A rib keeps the battery from the joints of the small parts.
    block([battery.x / 2 - 5, battery.y + 2 * play + fence / 2, wall - nudge], [battery.x - 8, fence, battery.z / 2]);
}

module lid() let (at = on_lid[0][1]) {
    difference() {
        translate([0, 0, depth]) linear_extrude(face) outline();
        for (at = posts) translate([at.x, at.y, top]) countersink(screw, screw_head, face + 1);
        for (radius = [4, 9]) translate([at.x, at.y, top]) ring_mark(radius);
    }
    translate([at.x, at.y, depth]) mirror([0, 0, 1]) cradle(radio, solder);
}

if (show == "base") base();
if (show == "lid") face_down(top) lid();
if (show == "open") {
    color("dimgray") render() base();
    blocks([for (part = fixed) if (part[0] != "usb plug") part]);
    translate([2 * inside.x + 30, 0, 0]) face_down(top) {
        color("slategray") render() lid();
        blocks(on_lid);
    }
}

// For the tests: what lies inside, and the height of the face on which each upturned piece prints.
echo(parts = concat(fixed, on_lid, [for (at = posts) screw_part(at, top)]));
echo(upturned = [["lid", top]]);
