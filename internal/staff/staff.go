// Package staff marks what Flint's packages export only for each other.
package staff

// Pass is a parameter that no other module can give, so a function that takes one is no part of the API.
type Pass struct{ _ [0]byte }
