<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="things" tilewidth="16" tileheight="16" tilecount="20" columns="20">
 <image source="../art/things.png" width="320" height="16"/>
 <tile id="0" type="hero"/>
 <tile id="6" type="coin"/>
 <tile id="10" type="spikes"/>
 <tile id="11" type="spring"/>
 <tile id="13" type="flag"/>
 <tile id="16" type="goal"/>
 <tile id="18" type="burr">
  <animation>
   <frame tileid="18" duration="150"/>
   <frame tileid="19" duration="150"/>
  </animation>
 </tile>
</tileset>
