"""A check is a function that looks at a Trial's samples, and raises Problem at the first mistake."""
