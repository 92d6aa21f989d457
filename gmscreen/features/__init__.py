"""Everything a GM can do, a package for each feature.

A package holds the feature's requests, in modules named for what they do, and beside them `verbs` (its typed lines),
`words` (its log entries and answers), `offers` (what to suggest next), `odds` and `story` (its part of a recap).
"""
