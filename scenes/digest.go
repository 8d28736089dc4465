package scenes

import (
	"context"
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
func (d backstage) Digests() map[string]uint32 {
	d.digests.mutex.Lock()
	defer d.digests.mutex.Unlock()
	return maps.Clone(d.digests.files)
}

// Changed fetches the files of earlier Digests, and lists those that now differ or cannot be read.
// Any goroutine may call it.
func (d backstage) Changed(ctx context.Context, earlier map[string]uint32) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(earlier)), func(path string) bool {
		if clean, err := resolvePath("", path); err != nil || clean != path {
			return false
		}
		data, err := d.digests.source.Fetch(ctx, path)
		return err == nil && crc32.ChecksumIEEE(data) == earlier[path]
	})
}
