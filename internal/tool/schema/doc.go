// Package schema describes the types that a world's scenes may name: as JSON Schema for editors, and as a
// reference in Markdown. Both follow the shapes that the reader itself uses.
package schema
