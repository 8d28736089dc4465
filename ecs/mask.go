package ecs

// maxTypes bounds the types of one world, of all kinds together.
const maxTypes = 512

// mask is a set of type ids.
type mask [maxTypes / 64]uint64

func (m *mask) has(id int) bool { return m[id/64]&(1<<(id%64)) != 0 }

func (m *mask) set(id int, on bool) {
	if on {
		m[id/64] |= 1 << (id % 64)
	} else {
		m[id/64] &^= 1 << (id % 64)
	}
}

func (m *mask) containsAll(other *mask) bool {
	for i := range m {
		if m[i]&other[i] != other[i] {
			return false
		}
	}
	return true
}

func (m *mask) containsAny(other *mask) bool {
	for i := range m {
		if m[i]&other[i] != 0 {
			return true
		}
	}
	return false
}
