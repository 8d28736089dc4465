// Package tiled turns maps from the Tiled editor into scenes. [Importer] does that,
// and [PropertyTypes] describes a game's components to the editor.
//
// Both of Tiled's formats are first read into one tree of elements, which has
// the names of the XML format.
package tiled
