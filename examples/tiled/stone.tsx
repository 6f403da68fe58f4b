<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="stone.png" width="48" height="16"/>
 <tile id="1" type="wall"/>
 <tile id="2">
  <properties>
   <property name="latchpath_enter" value="right"/>
  </properties>
 </tile>
</tileset>
