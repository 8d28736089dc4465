// Package layout has the component that places a menu's parts in rows and columns. Its system is view.Layouts.
// It stands apart because view.Layout, which says how one entity's Transform is read, has its name.
package layout

import "github.com/flintecs/flint/spatial"

// Layout places its entity's enabled children in order, by their declared sizes. It writes their Offsets. A child
// that has no size is a group, whose own children take its place.
type Layout struct {
	Direction string  `json:"direction" validate:"omitempty,oneof=row column" doc:"The way that the children follow each other."`
	Gap       float64 `json:"gap" validate:"gte=0" doc:"Pixels between them."`
	Padding   float64 `json:"padding" validate:"gte=0" doc:"Pixels around them."`
	Align     string  `json:"align" validate:"omitempty,oneof=start center end" doc:"Where each lies across the direction. By default a row centres them, and a column follows the anchor."`
	Justify   string  `json:"justify" validate:"omitempty,oneof=start center end spaceBetween" doc:"Where they lie along the direction, if there is room to spare. The default is start."`
	Wrap      int     `json:"wrap" validate:"gte=0" doc:"Starts a new line after this many children, which makes a grid."`

	Width     float64 `json:"width" validate:"gte=0" doc:"A fixed width, with the padding. The default is that of the entity's Panel or Button, or else what the children need."`
	Height    float64 `json:"height" validate:"gte=0" doc:"A fixed height, likewise."`
	MaxWidth  float64 `json:"maxWidth" validate:"gte=0" doc:"The width beyond which it scrolls."`
	MaxHeight float64 `json:"maxHeight" validate:"gte=0" doc:"The height beyond which it scrolls."`

	Scroll      spatial.Vec `json:"scroll" doc:"How far it is scrolled. It is kept from 0 to the overflow."`
	PointerOnly bool        `json:"pointerOnly" doc:"It never takes the focus. Otherwise it does while it scrolls and nothing in it can."`

	Size     spatial.Vec `json:"size" scene:"state" doc:"Its width and height."`
	Overflow spatial.Vec `json:"overflow" scene:"state" doc:"How much of its content does not fit."`
}

// Check requires that the padding leaves room.
func (l *Layout) Check(report func(field, problem string)) {
	for _, size := range [...]float64{l.Width, l.Height, l.MaxWidth, l.MaxHeight} {
		if size > 0 && size <= 2*l.Padding {
			report("padding", "leaves no room within the Layout's size")
			return
		}
	}
}
