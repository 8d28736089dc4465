package view

// Ambient darkens its scene's world, but for where a [Light] falls. Of several, the newest counts.
type Ambient struct {
	Color Color `json:"color" doc:"The light where there is no other: black hides all, and white is day."`
	Layer int   `json:"layer" validate:"gte=-32768,lte=32767" doc:"It darkens this layer and those below. What is above seems to glow."`
}

// Check reports a bad colour.
func (a *Ambient) Check(report func(field, problem string)) { a.Color.check("color", report) }

// Light lifts the darkness of an [Ambient] round the entity's Transform.
type Light struct {
	Radius    float64 `json:"radius" validate:"gte=0" doc:"How far it reaches."`
	Color     Color   `json:"color" doc:"The default is white."`
	Intensity float64 `json:"intensity" validate:"gte=0" doc:"A factor for its colour. At 0 it is off."`
	Softness  float64 `json:"softness" validate:"gte=0,lte=1" doc:"The share of the radius over which it fades: 0 has a sharp edge."`
	Spread    float64 `json:"spread" validate:"gte=0,lte=360" doc:"The width of its cone, in degrees."`
	Direction float64 `json:"direction" doc:"Where the cone points, in degrees clockwise from the right, added to the Transform's rotation."`
	Shadows   bool    `json:"shadows" doc:"Solids block it, but for one-way platforms and any that it is inside."`
}

// Check reports a bad colour.
func (l *Light) Check(report func(field, problem string)) { l.Color.check("color", report) }
