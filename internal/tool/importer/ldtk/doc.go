// Package ldtk converts the levels of an LDtk project into scenes, as docs/ldtk.md describes.
//
// The format is that of docs/JSON_DOC.md in LDtk's repository. Where that does not say how a thing is drawn, this
// package follows the editor's LayerRender and EntityRender.
package ldtk
