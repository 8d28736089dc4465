package replay

import (
	"fmt"
	"strings"
)

// Verdict is how a replay compares with its recording.
type Verdict struct {
	// Ticks is how many were played.
	Ticks int
	// Diverged says that the run first differed in a tick from From to To. They are equal if the check of each
	// tick saw it. Step counts the ticks played up to To, which differs from To if the run began late or loaded a save.
	Diverged bool
	From, To uint64
	Step     int
	// Halted is why the replay ended early, if it did.
	Halted error
	// Files are the game's files that have changed since the recording. Code is what has changed in the types and
	// the list of systems, the engine's or the game's.
	Files, Code []string
	// Unread are the recording's files that could not be fetched, each with the cause.
	Unread []string
	// Differs are the types whose values differed in the check that failed, if that was a hash of each type.
	// "entities" stands for the entities themselves, the clock and the random source.
	Differs []string
	// Unchecked are the types in use that are new, are gone or have other fields. Their values cannot be compared.
	Unchecked []string
	// Loose says that the other types' values could not be compared either, since the recording has only a hash of
	// the whole state. The check of each tick was still made.
	Loose bool
	// Older says that the recording is of a release that gave other results in some cases.
	Older bool
}

func (v *Verdict) diverge(from, to uint64) {
	v.Diverged, v.From, v.To, v.Step = true, from, to, v.Ticks
}

// Matches reports whether the replay went as recorded.
func (v Verdict) Matches() bool { return !v.Diverged && v.Halted == nil }

// String says it in words, the likeliest cause first.
func (v Verdict) String() string {
	var lines []string
	if len(v.Files) > 0 {
		lines = append(lines, "the game's files have changed since the recording: "+some(v.Files))
	}
	if len(v.Code) > 0 {
		lines = append(lines, "the engine or the game's code has changed since the recording: "+some(v.Code))
	}
	if len(v.Unread) > 0 {
		lines = append(lines, "these files could not be fetched, and may or may not have changed: "+some(v.Unread))
	}
	explained := len(lines) > 0 || v.Older
	if v.Diverged {
		lines = append(lines, v.divergence())
	}
	if len(v.Differs) > 0 {
		lines = append(lines, "what differs: "+some(v.Differs))
	}
	if v.Diverged && v.Older {
		lines = append(lines, "the recording is of an earlier release of Flint; docs/upgrading.md lists the results that have been corrected since")
	}
	switch {
	case v.Halted != nil:
		lines = append(lines, fmt.Sprintf("the replay ended after %d ticks: %v", v.Ticks, v.Halted))
	case v.Diverged && !explained:
		lines = append(lines, "the files, the types and the list of systems are as they were, so a system's code has changed or is not deterministic")
	case v.Diverged:
	case v.Loose:
		lines = append(lines, fmt.Sprintf("all %d ticks move as recorded, but health, counters and other state that moves nothing cannot be compared: "+
			"the recording has only one hash for all types, and these have changed: %s", v.Ticks, some(v.Unchecked)))
	case len(v.Unchecked) > 0:
		lines = append(lines, fmt.Sprintf("all %d ticks match the recording, but these types have changed, and cannot be compared: %s", v.Ticks, some(v.Unchecked)))
	default:
		lines = append(lines, fmt.Sprintf("all %d ticks match the recording", v.Ticks))
	}
	return strings.Join(lines, "\n")
}

func (v Verdict) divergence() string {
	text := fmt.Sprintf("diverged at tick %d", v.To)
	if v.Step == 0 {
		return "diverged before the first tick"
	} else if v.From != v.To {
		text = fmt.Sprintf("diverged between ticks %d and %d, though everything moved as recorded", v.From, v.To)
	}
	if uint64(v.Step) != v.To {
		text += fmt.Sprintf(" (%d ticks into the recording)", v.Step)
	}
	if v.From != v.To {
		text += `; a recording made with record="exact" or Recorder.Exact names the tick`
	}
	return text
}

// some lists the first few. They may come from a file, so they are kept from steering a terminal.
func some(items []string) string {
	const most = 5
	text := strings.Join(items[:min(len(items), most)], ", ")
	if len(items) > most {
		text += fmt.Sprintf(" and %d more", len(items)-most)
	}
	return printable(text)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r >= 0x7f && r < 0xa0 {
			return '?'
		}
		return r
	}, text)
}
