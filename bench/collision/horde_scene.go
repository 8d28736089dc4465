package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing/fstest"
)

// wallTile is the number of the tileset's one tile.
const wallTile = 1

// files is the arena as a game's folder.
func (a *arena) files() (fstest.MapFS, error) {
	var sheet bytes.Buffer
	if err := png.Encode(&sheet, image.NewGray(image.Rect(0, 0, int(rules.Tile), int(rules.Tile)))); err != nil {
		return nil, err
	}
	rows, err := json.Marshal(a.Rows)
	if err != nil {
		return nil, err
	}

	manifest := fmt.Sprintf(`{"start": "main", "scenes": {"main": "main.json"}, "prefabs": {
		"hero": {"components": {"Collider": {"shape": "circle", "radius": %[1]v, "layer": "hero"},
			"MoveForward": {"speed": %[2]v, "turn": %[3]v}}},
		"chaser": {"components": {"Body": {}, "Collider": {"shape": "circle", "radius": %[1]v, "layer": "enemy"},
			"Health": {"points": %[4]v}}},
		"bullet": {"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": %[5]v, "layer": "bullet"},
			"Bullet": {"damage": 1, "mask": ["enemy", "wall"]}, "Lifetime": {"seconds": %[6]v}}}}}`,
		rules.Radius, rules.HeroSpeed, rules.HeroTurn, rules.Health, rules.BulletRadius, rules.BulletSeconds)

	var scene strings.Builder
	fmt.Fprintf(&scene, `{"entities": [{"name": "map", "components": {"Transform": {}, "Tilemap": {
		"tileWidth": %[1]v, "tileHeight": %[1]v, "collisionLayer": "wall", "rows": %[2]s, "legend": {"#": {"tile": %[3]d}},
		"tilesets": [{"image": "wall.png", "tiles": [{"id": 0, "solid": true}]}]}}}`, rules.Tile, rows, wallTile)
	for i, h := range a.Heroes {
		fmt.Fprintf(&scene, `,{"name": "hero%d", "prefab": "hero", "components": {"Transform": {"x": %v, "y": %v, "rotation": %v}}}`,
			i, h.X, h.Y, h.Rotation)
	}
	for _, c := range a.Chasers {
		fmt.Fprintf(&scene, `,{"prefab": "chaser", "components": {"Transform": {"x": %v, "y": %v}, "Chaser": {"target": "hero%d", "speed": %v}}}`,
			c.X, c.Y, c.Hero, rules.Speed)
	}
	scene.WriteString("]}")

	return fstest.MapFS{
		"game.json": {Data: []byte(manifest)},
		"main.json": {Data: []byte(scene.String())},
		"wall.png":  {Data: sheet.Bytes()},
	}, nil
}
