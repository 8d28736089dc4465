package scenes

import (
	"context"
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"sync"
)

// digests notes a checksum of each file that a director reads.
type digests struct {
	mutex  sync.Mutex
	source Source
	files  map[string]uint32
}

func (s *digests) Fetch(ctx context.Context, path string) ([]byte, error) {
	data, err := s.source.Fetch(ctx, path)
	if err == nil {
		sum := crc32.ChecksumIEEE(data)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.files[path] = sum
	}
	return data, err
}

// Digests returns a checksum of each file that has been read so far, by its path in the game's folder.
func (d internals) Digests() map[string]uint32 {
	d.digests.mutex.Lock()
	defer d.digests.mutex.Unlock()
	return maps.Clone(d.digests.files)
}

// Changed lists the files of earlier Digests that now differ, and says of others why they could not be read.
// It fetches only those that this run has not read. Any goroutine may call it.
func (d internals) Changed(ctx context.Context, earlier map[string]uint32) (changed, unread []string) {
	paths, known := slices.Sorted(maps.Keys(earlier)), d.Digests()
	sums, errs := make([]uint32, len(paths)), make([]error, len(paths))
	inParallel(len(paths), func(i int) {
		var read bool
		if sums[i], read = known[paths[i]]; read {
			return
		}
		if clean, err := resolvePath("", paths[i]); err != nil || clean != paths[i] {
			errs[i] = errors.New("it is not a path in the game's folder")
			return
		}
		var data []byte
		data, errs[i] = d.digests.source.Fetch(ctx, paths[i])
		sums[i] = crc32.ChecksumIEEE(data)
	})
	for i, path := range paths {
		if errs[i] != nil {
			unread = append(unread, path+" ("+errs[i].Error()+")")
		} else if sums[i] != earlier[path] {
			changed = append(changed, path)
		}
	}
	return changed, unread
}
