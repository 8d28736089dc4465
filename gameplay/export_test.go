package gameplay

// LimitFields lets a test reach the cap with few targets.
func (m *PathMap) LimitFields(n int) { m.cached().maxFields = n }
