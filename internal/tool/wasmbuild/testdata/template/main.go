// Command template calls a method from a template, as a game's own code may.
package main

import (
	"os"
	"text/template"
)

type hero struct{}

func (hero) Greeting() string { return "hello" }

func main() {
	if err := template.Must(template.New("").Parse("{{.Greeting}}")).Execute(os.Stdout, hero{}); err != nil {
		panic(err)
	}
}
