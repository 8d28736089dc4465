package scenes

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
)

// Bounds on what is fetched ahead of need.
const (
	mostPrefetchedScenes = 16
	mostPrefetchedBytes  = 64 << 20
)

// prefetch holds the files of the scenes that the current one leads to. It keeps bytes and no verdicts, and only
// those of scenes that were whole: whatever went wrong is tried again when it is needed.
type prefetch struct {
	cancel context.CancelFunc
	mutex  sync.Mutex
	files  map[string][]byte
	bytes  int
}

// isLocal reports whether a source is so quick that fetching ahead would only waste work.
func isLocal(source Source) bool {
	switch source.(type) {
	case fsSource, dirSource, interface{ Local() }:
		return true
	}
	return false
}

func (p *prefetch) keep(files map[string][]byte) (full bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, data := range files {
		p.bytes += len(data)
	}
	if p.bytes <= mostPrefetchedBytes {
		maps.Copy(p.files, files)
	}
	return p.bytes > mostPrefetchedBytes
}

// next stops this prefetch, and starts that of a new scene's links.
func (p *prefetch) next(d *Director, ids []string) *prefetch {
	p.cancel()
	ctx, cancel := context.WithCancel(d.ctx)
	next := &prefetch{cancel: cancel, files: map[string][]byte{}}
	source, types, game, assets := d.source, d.types, d.game, d.assets
	go func() {
		for _, id := range ids[:min(len(ids), mostPrefetchedScenes)] {
			seen := &recorder{source: next.before(source), files: map[string][]byte{}, keepData: true}
			r := newReader(ctx, seen, types, game)
			if r.filesOnly = true; r.layScene(Request{Scene: id}) != nil {
				r.assets(assets)
			}
			if ctx.Err() != nil || !r.problems.any() && next.keep(seen.files) {
				return
			}
		}
	}()
	return next
}

// cachedSource answers from a prefetch where it can.
type cachedSource struct {
	cache  *prefetch
	source Source
	used   atomic.Bool
}

// before puts the prefetch, which may be nil, in front of a source.
func (p *prefetch) before(source Source) *cachedSource {
	return &cachedSource{cache: p, source: source}
}

func (s *cachedSource) Fetch(ctx context.Context, path string) ([]byte, error) {
	if s.cache != nil {
		s.cache.mutex.Lock()
		data, ok := s.cache.files[path]
		s.cache.mutex.Unlock()
		if ok {
			s.used.Store(true)
			return data, nil
		}
	}
	return s.source.Fetch(ctx, path)
}

// recorder notes the files that a source gives.
type recorder struct {
	source   Source
	keepData bool
	mutex    sync.Mutex
	files    map[string][]byte
}

func (r *recorder) Fetch(ctx context.Context, path string) ([]byte, error) {
	data, err := r.source.Fetch(ctx, path)
	if err != nil {
		return nil, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.files[path] = nil; r.keepData {
		r.files[path] = data
	}
	return data, nil
}
