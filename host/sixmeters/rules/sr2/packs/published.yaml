# The stock decks of Shadowrun's second edition, each with its quick decking modifier. This file can be deleted.
# MPCP and Hardening come from fan projects, which disagree on the Sony and the Cyber-4: check your book.

decks:
  Radio Shack PCD-100: &radio-shack {mpcp: 2, hardening: 0, modifier: 4}
  Allegiance Alpha: {mpcp: 3, hardening: 1, modifier: 2}
  Sony CTY-360: &sony {mpcp: 6, hardening: 3, modifier: 1}
  Fuchi Cyber-4: &fuchi-4 {mpcp: 6, hardening: 3, modifier: 0}
  Fuchi Cyber-6: &fuchi-6 {mpcp: 8, hardening: 4, modifier: -1}
  Fuchi Cyber-7: &fuchi-7 {mpcp: 10, hardening: 4, modifier: -2}
  Fairlight Excalibur: {mpcp: 12, hardening: 5, modifier: -4}
  # As players say them.
  Radio Shack: *radio-shack
  Sony: *sony
  Fuchi-4: *fuchi-4
  Fuchi-6: *fuchi-6
  Fuchi-7: *fuchi-7
