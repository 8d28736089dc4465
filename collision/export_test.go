package collision

// Awake is the number of colliders that a tick reads.
func (s *Space) Awake() int { return len(s.awake) }
