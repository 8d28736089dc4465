package schema

// ldtkSection describes the key "ldtk" of game.json, which the importer reads in the game's stead.
func ldtkSection() object {
	some := func(description string) object {
		return with(list(description, typed("string", "")), object{"type": []string{"array", "string"}})
	}
	meaning := object{"anyOf": []any{
		object{"enum": []any{"solid", "oneWay", "none"}},
		record("", nil, object{
			"solid":   typed("boolean", "The cells are walls."),
			"oneWay":  typed("boolean", "The cells stop only what lands on them."),
			"layer":   typed("string", "The layer of their colliders."),
			"color":   typed("string", "A colour to fill them with."),
			"trigger": ref("components.Trigger"),
		}),
	}}
	neighbours := some("The collision layers that walk off a level's edge into its neighbour.")
	return record("How levels from LDtk become scenes.", nil, object{
		"project":    some("The paths of projects, each of whose levels becomes a scene."),
		"intGrid":    with(typed("object", "What IntGrid values become, by the identifier of a value, a group or a layer."), object{"additionalProperties": meaning}),
		"neighbours": neighbours,
		"neighbors":  neighbours,
		"include":    some("The paths of scene files to include in every level."),
		"remember":   typed("boolean", "On a return to a level its entities are as they were left."),
	})
}
