package scenes

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// RegisterAsset says how to decode the files that fields tagged ref:"kind" name. An error fails the load, at the
// field's place. decode runs on the loader's goroutines, several at once, and must not touch the world.
// Files of a kind that has no decoder are kept as []byte.
func RegisterAsset(w *ecs.World, kind string, decode func(path string, data []byte) (any, error)) {
	if !(link{kind: kind}).isAsset() {
		panic("scenes: " + quote(kind) + " cannot be a kind of asset; choose another word")
	}
	registryOf(w).unsealed("RegisterAsset").decoders[kind] = decode
}

// Asset returns the decoded file at a path that a component holds, or nil if it is not loaded.
// For a sound it is the file's bytes, for a game that decodes them itself.
func Asset(w *ecs.World, path string) any {
	if d := DirectorOf(w); d != nil {
		if a := d.assets[path]; a != nil {
			if clip, ok := a.value.(*sound.Clip); ok {
				return clip.Source
			}
			return a.value
		}
	}
	return nil
}

// OnRelease calls release with the path of each asset that a swap lets go of, or that Reload replaces.
func OnRelease(w *ecs.World, release func(path string)) {
	reg := registryOf(w)
	reg.onRelease = append(reg.onRelease, release)
}

// Sound returns the sound at a path, or nil if none is loaded.
func (d internals) Sound(path string) (clip *sound.Clip) {
	if a := d.assets[path]; a != nil {
		clip, _ = a.value.(*sound.Clip)
	}
	return clip
}

// AssetChanges counts the times that the set of loaded assets has been replaced.
func (d internals) AssetChanges() int { return d.assetChanges }

// AssetPaths returns the paths of the loaded assets, in order.
func (d internals) AssetPaths() []string { return slices.Sorted(maps.Keys(d.assets)) }

type asset struct {
	kind  string
	value any // nil after a fault
	err   error
	// pixels is 0 for what is no image.
	pixels int64
	// evicted is set when a check has dropped the value to save memory.
	evicted bool
}

// assets fetches and decodes the art that the reader has met, unless the game or loaded has it.
func (r *reader) assets(loaded map[string]*asset) map[string]*asset {
	assets := map[string]*asset{}
	var missing []string
	for _, l := range r.links {
		if !l.isAsset() || assets[l.name] != nil || r.Stopped() {
			continue
		}
		if a := r.game.assets[l.name]; a != nil {
			assets[l.name] = a
		} else if a := loaded[l.name]; a != nil && a.kind == l.kind {
			assets[l.name] = a
		} else {
			assets[l.name], missing = &asset{kind: l.kind}, append(missing, l.name)
		}
	}
	// Images are decoded as they arrive while they are few. The rest wait until all are known to fit.
	var pixels atomic.Int64
	waiting := make([]*file, len(missing))
	inParallel(len(missing), func(i int) {
		a := assets[missing[i]]
		if t := r.types.dataOfKind(a.kind); t != nil {
			a.value, a.err = r.dataAsset(t, missing[i])
			return
		}
		f := r.fetchAsset(a.kind, missing[i])
		if r.types.decoders[a.kind] != nil {
			a.pixels = countPixels(f.data)
		}
		if a.pixels > 0 && pixels.Add(a.pixels) > 2*largestImage {
			waiting[i] = &f
		} else {
			a.value, a.err = r.decodeFile(a.kind, missing[i], f)
		}
	})
	if !r.pixelsFit(assets, loaded) {
		return map[string]*asset{}
	}
	inParallel(len(missing), func(i int) {
		if a := assets[missing[i]]; waiting[i] != nil {
			a.value, a.err = r.decodeFile(a.kind, missing[i], *waiting[i])
		}
	})
	for _, l := range r.links {
		switch a := assets[l.name]; {
		case a == nil || !l.isAsset():
		case a.kind != l.kind:
			r.Fault(l.at, l.name+" is used as "+a.kind+" elsewhere, and as "+l.kind+" here")
		case a.err != nil:
			r.unreadable(l.name, l.at, a.err)
		}
	}
	return assets
}

func (r *reader) decodeAsset(kind, path string) (any, error) {
	if t := r.types.dataOfKind(kind); t != nil {
		return r.dataAsset(t, path)
	}
	return r.decodeFile(kind, path, r.fetchAsset(kind, path))
}

// fetchAsset fetches an editor's sheet or bitmap font in the form that the importers give it.
func (r *reader) fetchAsset(kind, path string) file {
	switch kind {
	case "image":
		path = sheet.FileOf(path)
	case "font":
		path = sheet.FileOfFont(path)
	}
	return r.fetch(path)
}

func (r *reader) decodeFile(kind, path string, f file) (decoded any, err error) {
	decode := r.types.decoders[kind]
	switch {
	case f.err != nil:
		return nil, f.err
	case kind != "data" && jsondoc.IsHTML(f.data):
		return nil, errors.New("got HTML in place of the " + kind + "; a server may answer so for a file that it does not have")
	case decode == nil || r.filesOnly:
		return f.data, nil
	}
	if panicked := guard(func() { decoded, err = decode(path, f.data) }); panicked != nil || err != nil {
		return nil, cmp.Or(panicked, err)
	}
	return decoded, nil
}

// eachAsset visits the paths of the art that an addressable value names.
func (reg *registry) eachAsset(s *codec.Shape, v reflect.Value, visit func(path string)) {
	reg.Walk(s, v, codec.HasRef, func(s *codec.Shape, part reflect.Value, _ []codec.Step, _ *codec.Type) {
		if (link{kind: s.Ref}).isAsset() && part.String() != "" {
			visit(part.String())
		}
	})
}
