// A Tiled map whose only way is shut by a tile that no name gives away, and a mapping that knows it.

export const CORRIDOR = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2"><tile id="0" type="wall"/></tileset>
 <layer name="Ground" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
 <layer name="Hedge" width="3" height="2"><data encoding="csv">0,2,0,0,0,0</data></layer>
 <objectgroup name="Things">
  <object id="1" type="start" x="0" y="0" width="16" height="16"/>
  <object id="2" type="exit" x="32" y="0" width="16" height="16"/>
 </objectgroup>
</map>`;

export const SHUTTING = "rules:\n  - match: { layer: Hedge }\n    tile: { wall: true }\n";
export const OPENING = `breaks: 9\n${SHUTTING}`;
