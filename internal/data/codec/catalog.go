package codec

import (
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
)

// Role says where a file may name a Type.
type Role uint8

// The roles of a Type.
const (
	Lasting    Role = iota // under "components"
	SingleFire             // in Firings
	Config                 // under "config"
)

// Type is a Go type that files may name.
type Type struct {
	Name     string
	Doc      string
	Role     Role
	Shape    *Shape
	Defaults reflect.Value
	// Path is the file or folder of a data asset's type.
	Path string
}

// Catalog lists the types that files may name. Its zero value is empty.
type Catalog struct {
	// Data has the types of data assets.
	Data []*Type

	types  []*Type
	byName map[key]*Type
	byType map[reflect.Type]*Type
}

type key struct {
	config bool
	name   string
}

// CatalogOf returns the catalog of a world on which package scenes is installed.
func CatalogOf(w *ecs.World) *Catalog {
	return ecs.Passive[interface{ catalog() *Catalog }](w).catalog()
}

func (c *Catalog) catalog() *Catalog { return c }

// Add lists a type. It hides an earlier one of the same name.
func (c *Catalog) Add(t *Type) {
	if c.byName == nil {
		c.byName, c.byType = map[key]*Type{}, map[reflect.Type]*Type{}
	}
	config := t.Role == Config
	if hidden := c.Find(t.Role, t.Name); hidden != nil {
		c.types = slices.DeleteFunc(c.types, func(other *Type) bool { return other == hidden })
		delete(c.byName, key{config, hidden.Name})
	}
	c.types = append(c.types, t)
	c.byName[key{config, t.Name}], c.byName[key{config, strings.ToLower(t.Name)}] = t, t
	c.byType[t.Shape.Type] = t
}

// Find returns the config section, or else the component of either role, that has a name in any letter case.
func (c *Catalog) Find(role Role, name string) *Type {
	if t := c.byName[key{role == Config, name}]; t != nil {
		return t
	}
	return c.byName[key{role == Config, strings.ToLower(name)}]
}

// Of returns the entry of a Go type, hidden or not, or nil.
func (c *Catalog) Of(t reflect.Type) *Type { return c.byType[t] }

// Types returns the types of a role that are not hidden, by name.
func (c *Catalog) Types(role Role) []*Type {
	var types []*Type
	for _, name := range c.Names(role) {
		types = append(types, c.Find(role, name))
	}
	return types
}

// Names returns the sorted names of a role's types.
func (c *Catalog) Names(role Role) []string {
	var names []string
	for _, t := range c.types {
		if t.Role == role {
			names = append(names, t.Name)
		}
	}
	slices.Sort(names)
	return names
}
