# For Typical_TopDown_example.ldtk, which comes with LDtk. Try --goal KeyA, KeyB or Rifle too.
format: 1
goal: { class: Item, properties: { type: Gold } }
rules:
  - match: { layer: Collisions, name: walls }
    tile: { wall: true }
  - match: { class: Item, properties: { type: [KeyA, KeyB] } }
    tile: { gives: "{type}" }
  # A door with neither a key nor a button is left open.
  - match: { class: [Door, SecretWall] }
    tile: { needs: ["{lockedWith}", "{self}"] }
  - match: { class: Button }
    tile: { gives: "{targets}" }
    beside: true
