package schema

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/scenes"
)

type object = map[string]any

// Game returns the JSON Schema of game.json.
func Game(w *ecs.World) []byte {
	game := fileOf([]string{"start"}, shared(), object{
		"ldtk":   ldtkSection(),
		"title":  typed("string", "The game's name, as a page shows it."),
		"id":     with(typed("string", "Names the game's storage in the browser, wherever its site is moved. Never change it."), object{"minLength": 1}),
		"poster": typed("string", "The path of a picture to show while the game loads."),
		"start":  typed("string", "The id of the first scene."),
		"scenes": with(typed("object", "Each scene's file, by its id."), object{
			"additionalProperties": typed("string", "The path of a scene's file, relative to this one."),
		}),
		"data": with(typed("object", "JSON files that expressions read, as data.NAME."), object{
			"additionalProperties": typed("string", "The path of a file, relative to this one."),
		}),
		"strings": with(typed("object", "Each language's string table, by its tag, such as en or pt-BR. The first is the default."), object{
			"additionalProperties": typed("string", "The path of a file, relative to this one."),
		}),
		"prefabs": with(typed("object", "Entities to make copies of, by name, or the path of a file that holds them."), object{
			"type": []string{"object", "string"},
			"additionalProperties": object{"anyOf": []any{
				record("A prefab.", nil, template()), typed("string", "The path of a prefab's file, relative to this one."),
			}},
		}),
	})
	game["anyOf"] = []any{object{"required": []string{"scenes"}}, object{"required": []string{"ldtk"}}}
	return publish(w, "Flint game", game)
}

// Scene returns the JSON Schema of a scene's file.
func Scene(w *ecs.World) []byte {
	file := typed("string", "The path of a scene's file, relative to this one.")
	include := record("", []string{"file"}, object{
		"file":   file,
		"name":   typed("string", "Its entities are called name/entity. The default is the file's name without its extension."),
		"prefix": typed("boolean", "With false its entities keep their own names, as if they were written here."),
		"x":      with(typed("number", "Added to the x of its entities."), bounds()),
		"y":      with(typed("number", "Added to the y of its entities."), bounds()),
	})
	return document(w, "Flint scene", nil, shared(), object{
		"entities": list("The entities of the world, made in this order.", ref("entity")),
		"ui":       list("Entities that are placed on the screen and not in the world.", ref("entity")),
		"remember": typed("boolean", "On a return to this scene its entities are as they were left, until a LoadScene with reset."),
		"openedAs": object{"enum": []any{"scene", "overlay"}, "description": "Tells flint check that Go code or the page opens this scene, and how."},
		"include":  list("Other files whose entities are part of this scene.", object{"anyOf": []any{include, file}}),
	})
}

// Prefab returns the JSON Schema of a prefab's file.
func Prefab(w *ecs.World) []byte { return document(w, "Flint prefab", nil, template()) }

// Data returns the JSON Schema of each type of data asset, by the type's name in lower case.
func Data(w *ecs.World) map[string][]byte {
	scenes.Install(w)
	files := map[string][]byte{}
	for _, t := range codec.CatalogOf(w).Data {
		own := with(describer{world: w}.shape(t.Shape, t.Defaults, ""), described(t.Doc))
		if properties, ok := own["properties"].(object); ok {
			properties["$schema"] = typed("string", "Where an editor finds this schema.")
		}
		files[strings.ToLower(t.Name)] = publish(w, t.Name, own)
	}
	return files
}

// shared returns the keys that a game and a scene both have.
func shared() object {
	return object{
		"config": ref("config"),
		"preload": list("Art to load that no component names.", object{"anyOf": []any{
			typed("string", "A path, relative to this file. All but PNG, JPEG, WAV and Ogg files are loaded as data."),
			object{"type": "object", "additionalProperties": false, "properties": object{
				"image": typed("string", "The path of an image of any kind."), "sound": typed("string", "The path of a sound of any kind."),
			}},
		}}),
		"fade": with(typed("number", "Seconds to appear from black, and to go black on leaving."), object{"minimum": 0, "maximum": 60}),
	}
}

// template returns the keys that an entity and a prefab both have.
func template() object {
	return object{
		"prefab":     typed("string", "The prefab to start from. Objects merge, lists replace, and null removes a component."),
		"components": ref("components"),
		"children": with(described("Entities that follow this one and go with it. A list replaces those of its prefab, and an object changes them by name."), object{
			"anyOf": []any{list("", ref("entity")), object{"type": "object", "additionalProperties": nullable(ref("entity"))}},
		}),
		"enabled": with(typed("boolean", "Whether systems see the entity and its children."), object{"default": true}),
	}
}

func document(w *ecs.World, title string, required []string, keys ...object) []byte {
	return publish(w, title, fileOf(required, keys...))
}

func fileOf(required []string, keys ...object) object {
	properties := with(object{
		"$schema": typed("string", "Where an editor finds this schema."),
		"format":  with(typed("integer", "The version of the file format."), object{"const": 1}),
	}, keys...)
	return record("", required, properties)
}

// publish adds the definitions that a schema refers to.
func publish(w *ecs.World, title string, root object) []byte {
	scenes.Install(w)
	catalog := codec.CatalogOf(w)
	definitions := object{
		"entity": record("An entity.", nil, with(template(), object{
			"name": typed("string", "How other entities refer to this one. It is unique in its scene."),
		})),
	}
	with(definitions, expressionDefinitions())
	for _, group := range []struct {
		role       codec.Role
		name, what string
	}{
		{codec.Lasting, "components", "The entity's components."},
		{codec.SingleFire, "firings", "Single-fire components, each with a value or a list of values."},
		{codec.Config, "config", "Settings. A scene's are written over the game's."},
	} {
		members := object{}
		for _, t := range catalog.Types(group.role) {
			name := group.name + "." + t.Name
			definitions[name] = with(describer{world: w, scripts: group.role != codec.Config}.shape(t.Shape, t.Defaults, ""), described(t.Doc))
			choices := []any{ref(name), object{"type": "null"}}
			if group.role == codec.SingleFire {
				choices = append(choices, list("", ref(name)))
			}
			members[t.Name] = with(object{"anyOf": choices}, described(t.Doc))
		}
		definitions[group.name] = record(group.what, nil, members)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(with(root, object{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": title, "definitions": definitions,
		"allowComments": true, "allowTrailingCommas": true, // VS Code reads these two
	}))
	if err != nil {
		panic("schema: " + err.Error()) // it is given only maps, strings, finite numbers and JSON
	}
	return out.Bytes()
}

func with(base object, more ...object) object {
	for _, m := range more {
		maps.Copy(base, m)
	}
	return base
}

func described(description string) object {
	if description == "" {
		return object{}
	}
	return object{"description": description}
}

func typed(kind, description string) object {
	return with(described(description), object{"type": kind})
}

func ref(definition string) object { return object{"$ref": "#/definitions/" + definition} }

func list(description string, items object) object {
	return with(typed("array", description), object{"items": items})
}

func record(description string, required []string, properties object) object {
	o := with(typed("object", description), object{"properties": properties, "additionalProperties": false})
	if required != nil {
		o["required"] = required
	}
	return o
}
