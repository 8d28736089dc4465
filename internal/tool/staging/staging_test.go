package staging

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type tree = map[string][]byte

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect compares a folder with its files, and fails on an empty folder too.
func expect(t *testing.T, dir string, want tree) {
	t.Helper()
	got, root := tree{}, os.DirFS(dir)
	ok(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got[name], err = fs.ReadFile(root, name)
		} else if inside, _ := fs.ReadDir(root, name); len(inside) == 0 {
			got[name+"/"] = nil
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
}

func sample() (before, written tree, obsolete []string) {
	return tree{"game.json": []byte("old"), "same": []byte("same"), "gone/a": []byte("a"), "file": []byte("f"), "folder/x": []byte("x")},
		tree{"game.json": []byte("new"), "same": []byte("same"), "art/deep/b": []byte("b"), "file/y": []byte("y"), "folder": []byte("z")},
		[]string{"gone/a", "file", "folder/x", "same"}
}

// killed runs all of a Write but its last steps, and reports whether it has that many.
func killed(t *testing.T, dir string, stepsLeft int) bool {
	t.Helper()
	before, written, obsolete := sample()
	ok(t, Write(dir, before, nil))
	root, err := os.OpenRoot(dir)
	ok(t, err)
	defer root.Close()
	steps := stage{root, prefix + "1"}.steps(written, obsolete)
	for _, step := range steps[:max(0, len(steps)-stepsLeft)] {
		ok(t, step())
	}
	return stepsLeft <= len(steps)
}

func TestAWriteThatIsKilledAtAnyStepIsUndone(t *testing.T) {
	before, written, obsolete := sample()
	for left, more := 1, true; more; left++ {
		dir := t.TempDir()
		more = killed(t, dir, left)
		if text, _ := os.ReadFile(filepath.Join(dir, "game.json")); string(text) != "old" && string(text) != "new" {
			t.Errorf("with %d steps left, game.json holds %q", left, text)
		}
		ok(t, Recover(dir))
		expect(t, dir, before)
		ok(t, Write(dir, written, obsolete))
		expect(t, dir, written)
	}
}

func TestRecoveryKeepsWhatWasEditedSince(t *testing.T) {
	dir := t.TempDir()
	killed(t, dir, 1)
	want, _, _ := sample()
	for _, name := range []string{"game.json", "art/deep/b"} {
		want[name] = []byte("mine")
		ok(t, os.WriteFile(filepath.Join(dir, name), want[name], 0o644))
	}
	ok(t, Recover(dir))
	expect(t, dir, want)
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	before, _, _ := sample()
	for _, blocked := range []string{"same/inside", "gone", "../outside"} {
		dir := t.TempDir()
		ok(t, Write(dir, before, nil))
		err := Write(dir, tree{"added/a": nil, "game.json": []byte("new"), blocked: nil}, []string{"file"})
		if err == nil || !strings.Contains(err.Error(), blocked) || strings.Contains(err.Error(), prefix) {
			t.Errorf("writing %s gave %v", blocked, err)
		}
		expect(t, dir, before)
	}
}
