// Package inspect is the Go half of the inspector. An [Inspector] answers the
// panel in web/inspector, and keeps the last ten seconds for rewinding.
// A [Watch] tells what happened between a trigger and an entity, for the panel
// and for 'flint run'.
package inspect
