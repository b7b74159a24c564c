<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.2" name="forest" tilewidth="8" tileheight="8" tilecount="112" columns="16">
 <image source="forest.png" width="128" height="56"/>
</tileset>
