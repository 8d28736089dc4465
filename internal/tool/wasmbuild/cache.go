package wasmbuild

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The folders of the cache. Each holds at most keptPlayers.
const (
	stockCache      = "players"
	compressedCache = "compressed"
	checkerCache    = "kagecheck"
	keptPlayers     = 12
)

// cached returns the player kept under key, or builds and keeps it. A cache
// that cannot be written costs only time, so that is not an error.
func cached(folder, key string, build func() (Player, error)) (Player, error) {
	root, err := cacheDir(folder)
	if err != nil {
		return build()
	}
	dir := filepath.Join(root, key)
	if p, err := read(dir); err == nil {
		_ = os.Chtimes(dir, time.Time{}, time.Now())
		return p, nil
	}
	p, err := build()
	if err != nil {
		return Player{}, err
	}
	_ = store(dir, p)
	prune(root)
	return p, nil
}

func cacheDir(folder string) (string, error) {
	dir := os.Getenv("FLINT_CACHE")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(user, "flint")
	}
	dir = filepath.Join(dir, folder)
	return dir, os.MkdirAll(dir, 0o755)
}

// store renames a finished folder into place, so that no other process reads half a player.
func store(dir string, p Player) error {
	staged, err := os.MkdirTemp(filepath.Dir(dir), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staged)
	if err := write(staged, p); err != nil {
		return err
	}
	return os.Rename(staged, dir)
}

// prune removes all but the players used most recently.
func prune(root string) {
	entries, _ := os.ReadDir(root)
	var players []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			players = append(players, info)
		}
	}
	slices.SortFunc(players, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range players[min(keptPlayers, len(players)):] {
		_ = os.RemoveAll(filepath.Join(root, old.Name()))
	}
}

func read(dir string) (Player, error) {
	wasm, wasmErr := os.ReadFile(filepath.Join(dir, wasmFile))
	exec, execErr := os.ReadFile(filepath.Join(dir, execFile))
	notices, noticesErr := os.ReadFile(filepath.Join(dir, licencesFile))
	return Player{Wasm: wasm, Exec: exec, Licences: notices}, errors.Join(wasmErr, execErr, noticesErr)
}

func write(dir string, p Player) error {
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, wasmFile), p.Wasm, 0o644),
		os.WriteFile(filepath.Join(dir, execFile), p.Exec, 0o644),
		os.WriteFile(filepath.Join(dir, licencesFile), p.Licences, 0o644),
	)
}
