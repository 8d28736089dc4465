// Package tiled turns maps from the Tiled editor into scenes. It runs on the
// developer's machine only, so the player carries no XML or zstd code.
//
//   - [Source] serves a game's maps as scenes, and words their faults in the map's terms.
//   - [Source.Publish] gives the converted maps names that any web host will serve.
//   - [Import] makes a game around one map.
//   - [PropertyTypes] describes the components to the editor.
//
// Both of Tiled's formats are first read into one tree of elements, which has
// the names of the XML format.
package tiled
