// Package condition tests a named counter, for triggers, buttons and whatever else has an "if".
//
// It does not keep the counters. Whoever does, such as package gameplay, calls [SetCounters].
package condition
