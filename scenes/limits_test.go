package scenes_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// refusedCheaply also bounds all that is allocated on the way, which is more than is ever held at once.
func refusedCheaply(t *testing.T, f files, mostMiB uint64, want string) {
	t.Helper()
	w, source := newWorld(), f.source()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := open(t, w, source)
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want %s", err, want)
	}
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > mostMiB {
		t.Errorf("allocated %d MiB, want at most %d", used, mostMiB)
	}
}

func repeated(item string, n int) string { return strings.Repeat(item+",", n-1) + item }

func TestNestingIsLimitedTo64Levels(t *testing.T) {
	nested := func(levels int) files { // the file has five levels around the value
		return only(`"Picture": {"extra": ` + strings.Repeat("[", levels-5) + strings.Repeat("]", levels-5) + `}`)
	}
	clean(t, nested(64))
	refused(t, nested(65), "limit of 64 levels")
	refusedCheaply(t, files{"main.json": strings.Repeat("[", 1<<20)}, 16, "limit of 64 levels")
}

func TestWhatMultipliesIsCountedBeforeItIsMade(t *testing.T) {
	prefabs := `"p0": {}`
	includes, empty := files{"p/0.json": entities("{}")}, files{"p/0.json": entities()}
	for i := 1; i <= 60; i++ {
		prefabs += fmt.Sprintf(`, "p%d": {"children": [{"prefab": "p%d"}, {"prefab": "p%[2]d"}]}`, i, i-1)
		name := fmt.Sprintf("p/%d.json", i)
		includes[name] = fmt.Sprintf(`{"include": [{"file": "%d.json", "name": "a"}, {"file": "%[1]d.json", "name": "b"}]}`, i-1)
		empty[name] = includes[name]
	}
	includes["main.json"], empty["main.json"] = `{"include": ["p/60.json"]}`, `{"include": ["p/60.json"]}`
	refusedCheaply(t, files{"prefabs": prefabs, "main.json": entities(`{"prefab": "p60"}`)}, 4, "1,000,000")
	refusedCheaply(t, includes, 4, "1,000,000")
	equal(t, "entities of empty includes", play(t, empty).Len(), 0)

	refusedCheaply(t, files{
		"prefabs":   `"crowd": {"children": [` + repeated("{}", 1000) + `]}`,
		"main.json": entities(repeated(`{"prefab": "crowd"}`, 1000)),
	}, 4, "entities[999]: this makes more than the limit of 1,000,000")
	refusedCheaply(t, files{
		"prefabs":   `"long": {"components": {"Shape": {"kind": "polygon", "points": [` + repeated("[0,0]", 20_000) + `]}}}`,
		"main.json": entities(repeated(`{"prefab": "long"}`, 1000)),
	}, 8, "256 MiB")
}

func TestLongChainsAreRefused(t *testing.T) {
	var heirs, children []string
	includes := files{"main.json": `{"include": ["p/0.json"]}`, "p/70.json": entities()}
	for i := range 1100 {
		heirs = append(heirs, fmt.Sprintf(`"p%d": {"prefab": "p%d"}`, i, i+1))
	}
	for i := range 70 {
		children = append(children, fmt.Sprintf(`"p%d": {"children": [{"prefab": "p%d"}]}`, i, i+1))
		includes[fmt.Sprintf("p/%d.json", i)] = fmt.Sprintf(`{"include": ["%d.json"]}`, i+1)
	}
	refused(t, files{"main.json": entities(), "prefabs": strings.Join(heirs, ",") + `, "p1100": {}`}, "limit of 1000 levels")
	refused(t, files{"main.json": entities(), "prefabs": strings.Join(children, ",") + `, "p70": {}`}, "limit of 64 levels")
	refused(t, includes, "limit of 64 levels")
}

func TestAFloodOfFaultsIsCutShort(t *testing.T) {
	faults := files{"main.json": entities(repeated("0", 5000))}.check().Faults
	equal(t, "faults", len(faults), 1001)
	equal(t, "the last", faults[1000].Error(), "main.json: stopped after 1,000 faults")
}

func TestTheLargestFilesStayUnderAGibibyte(t *testing.T) {
	if testing.Short() || raceDetector || runtime.GOOS == "js" {
		t.Skip("64 MiB files take minutes under the race detector and in wasm; run natively without -race")
	}
	const room = 64<<20 - 200
	refusedCheaply(t, files{"main.json": entities(repeated("0", room/2))}, 600, "1,000,000")
	refusedCheaply(t, only(`"Shape": {"points": [`+repeated("0", room/2)+`]}`), 600, "256 MiB")
	refusedCheaply(t, only(`"Door": {"onOpen": {"Hurt": [`+repeated("{}", room/3)+`]}}`), 600, "256 MiB")
	refusedCheaply(t, files{"main.json": entities() + strings.Repeat(" ", 64<<20)}, 1, "64 MiB")
}

func TestEntitiesThatPersistCountTowardsTheLimit(t *testing.T) {
	if testing.Short() || raceDetector || runtime.GOOS == "js" {
		t.Skip("a million entities take too long under the race detector and in wasm; run natively without -race")
	}
	f := only(`"Persistent": {}`)
	f["prefabs"] = `"crowd": {"children": [` + repeated("{}", 999) + `]}`
	f["full.json"] = entities(repeated(`{"prefab": "crowd"}`, 1000))
	g := play(t, f)
	says(t, g.load(scenes.Request{Scene: "full"}), "1,000,000")
	equal(t, "entities", g.Len(), 1)
	equal(t, "a new game", g.load(scenes.Request{Scene: "full", Reset: true}), nil)
	equal(t, "entities", g.Len(), ecs.MaxEntities)
}

func TestInlineChildrenNest64Levels(t *testing.T) {
	nested := func(levels int) files {
		const open, leaf = `{"children": [`, `{"components": {"Shape": {"kind": "polygon", "points": [[0, 0], [1, 0], [0, 1]]}}}`
		return files{"main.json": entities(strings.Repeat(open, levels-1) + leaf + strings.Repeat("]}", levels-1))}
	}
	equal(t, "entities", play(t, nested(64)).Len(), 64)
	for _, levels := range []int{65, 66, 100_000} {
		refused(t, nested(levels), "child nesting is deeper than the limit of 64 levels")
	}
}
