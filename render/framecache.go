package render

// cacheSlack is the bytes that a cache may hold beyond twice what was last in use.
const cacheSlack = 2 << 20

// frameCache keeps what recent frames have used, so that a text which changes in every frame leaves no heap behind.
type frameCache[K comparable, V any] struct {
	entries map[K]*cached[V]
	// bytes is the size of all entries, and live was that after the last sweep.
	bytes, live int
}

type cached[V any] struct {
	value V
	bytes int
	frame uint64
}

func (c *cached[V]) use(frame uint64) V {
	c.frame = frame
	return c.value
}

// add is for a key that has no entry. It never drops one that this frame or the last has used.
func (c *frameCache[K, V]) add(key K, value V, bytes int, frame uint64) {
	const overhead = 1024
	if c.entries == nil {
		c.entries = map[K]*cached[V]{}
	}
	if c.bytes > 2*c.live+cacheSlack {
		for old, entry := range c.entries {
			if entry.frame+1 < frame {
				c.remove(old)
			}
		}
		c.live = c.bytes
	}
	c.entries[key] = &cached[V]{value, bytes + overhead, frame}
	c.bytes += bytes + overhead
}

func (c *frameCache[K, V]) remove(key K) {
	entry := c.entries[key]
	if held, ok := any(entry.value).(interface{ release() }); ok {
		held.release()
	}
	c.bytes -= entry.bytes
	delete(c.entries, key)
}

func (c *frameCache[K, V]) clear() {
	for key := range c.entries {
		c.remove(key)
	}
	c.live = 0
}
