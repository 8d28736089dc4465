// Package sheet is the one form of sprite sheet that the player reads. The importers convert Aseprite's and
// TexturePacker's files to it: a PNG of the first page, with the index and further pages in private chunks.
package sheet

import (
	"image"
	"image/draw"
)

// Index says where a sheet's frames are, and how they are played.
type Index struct {
	Frames []Frame
	// Numbered counts the frames that come before the slices.
	Numbered int
	Names    map[string]int
	Clips    map[string]Clip
}

// Frame is a source picture, of which only the part that is not transparent may be stored.
type Frame struct {
	Page int `json:",omitzero"`
	// Stored is on the page, and is empty for a blank frame. Offset is its corner in the source picture.
	Stored image.Rectangle `json:",omitzero"`
	Offset image.Point     `json:",omitzero"`
	Size   image.Point
	// Pivot is in pixels from the source picture's middle.
	Pivot [2]float64 `json:",omitzero"`
	// Center is the part of a nine-slice that is stretched both ways. Such a frame is not trimmed.
	Center image.Rectangle `json:",omitzero"`
	// Milliseconds is 0 if the file gives no duration.
	Milliseconds int `json:",omitzero"`
}

// Clip is a tag, with its direction and repeats spelled out.
type Clip struct {
	Frames []int
	Once   bool `json:",omitzero"`
}

// Sheet is a decoded sheet.
type Sheet struct {
	Index
	Pages []*image.RGBA
	// Picture is the first frame, untrimmed, for whatever takes a plain image.
	Picture *image.RGBA
	// NineSlices lists the frames that have a Center.
	NineSlices []int
}

// Find returns the frame of a name, or else of a number, or nil.
func (s *Sheet) Find(name string, number int) *Frame {
	found := true
	if name != "" {
		number, found = s.Names[name]
	}
	if !found || number < 0 || number >= len(s.Frames) {
		return nil
	}
	return &s.Frames[number]
}

// NineSlice returns the sheet's nine-slice if it has just one, and otherwise nil.
func (s *Sheet) NineSlice() *Frame {
	if s == nil || len(s.NineSlices) != 1 {
		return nil
	}
	return &s.Frames[s.NineSlices[0]]
}

// Untrimmed returns a frame's source picture, which may be the page itself.
func (s *Sheet) Untrimmed(f *Frame) *image.RGBA {
	page := s.Pages[f.Page]
	if f.Stored == page.Rect && f.Size == page.Rect.Size() {
		return page
	}
	picture := image.NewRGBA(image.Rectangle{Max: f.Size})
	draw.Draw(picture, f.Stored.Sub(f.Stored.Min).Add(f.Offset), page, f.Stored.Min, draw.Src)
	return picture
}

// Picture returns the pixels of an image asset, and nil for any other asset or none.
func Picture(asset any) *image.RGBA {
	if s, ok := asset.(*Sheet); ok {
		return s.Picture
	}
	picture, _ := asset.(*image.RGBA)
	return picture
}
