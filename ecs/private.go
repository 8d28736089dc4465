package ecs

// private marks what is exported only for Flint's other packages. A function that takes one, or a type that holds
// one, is no part of the API, and may change in any release. This package imports none of Flint's, so it has its own mark.
type private uint8
