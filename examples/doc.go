// Package examples has no code. Each folder in it is a game or a program, and its test plays the site that holds the games.
package examples
