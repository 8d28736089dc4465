package editor

import (
	"context"
	"io/fs"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/lint"
	"github.com/flintecs/flint/internal/tool/schema"
	"github.com/flintecs/flint/scenes"
)

// Question asks for something that only a program with the game's components knows.
type Question struct {
	// Drafts has the text of each unsaved file, and null for one that is to go.
	Drafts map[string]*string `json:"drafts"`
	// Want is "forms", "file" for File as the player reads it, or else the faults.
	Want string `json:"want"`
	File string `json:"file"`
}

// Reply has what was asked for.
type Reply struct {
	Forms    schema.Forms  `json:"forms,omitzero"`
	Text     string        `json:"text"`
	Faults   scenes.Faults `json:"faults"`
	Warnings scenes.Faults `json:"warnings"`
}

// Answer looks at the game as it would be if the drafts were saved.
func Answer(ctx context.Context, game gamedir.Game, q Question) (reply Reply, err error) {
	w := flint.NewWorld(1, game.Setup)
	defer w.Close()
	source := game.SourceThrough(func(files scenes.Source) scenes.Source { return drafted{files, q.Drafts} })
	switch q.Want {
	case "forms":
		reply.Forms = schema.FormsOf(w)
	case "file":
		data, err := source.Fetch(ctx, q.File)
		return Reply{Text: string(data)}, source.Explain(err)
	default:
		report := lint.Check(ctx, w, source, game.Manifest)
		source.Annotate(report)
		reply.Faults, reply.Warnings = report.Faults, report.Warnings
	}
	return reply, nil
}

type drafted struct {
	scenes.Source
	drafts map[string]*string
}

func (d drafted) Fetch(ctx context.Context, name string) ([]byte, error) {
	switch text, changed := d.drafts[name]; {
	case !changed:
		return d.Source.Fetch(ctx, name)
	case text == nil:
		return nil, fs.ErrNotExist
	default:
		return []byte(*text), nil
	}
}
