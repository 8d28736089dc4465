// Package codec maps Go component types to JSON and back. A Shape is worked out once for each type from its
// fields and tags; the decoder, the encoder, the JSON Schema and the component reference all follow it.
package codec
