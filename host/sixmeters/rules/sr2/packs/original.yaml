# Sixmeters' own decks for quick decking. docs/sr2.md explains each key.

decks:
  Sparrow: {mpcp: 3, hardening: 0, modifier: 3}
  Jackdaw: {mpcp: 5, hardening: 2, modifier: 1}
  Nightjar: {mpcp: 7, hardening: 2, modifier: 0}
  Peregrine: {mpcp: 9, hardening: 3, modifier: -1}
  Gyrfalcon: {mpcp: 11, hardening: 5, modifier: -3}
