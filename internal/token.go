// Package internal marks what Flint's packages export only for each other.
package internal

// Token is a parameter that no other module can give, so a function that takes one is no part of the API.
type Token struct{ _ [0]byte }

// Private stands for a Token in calls of package ecs, which cannot name that type.
const Private = 0
