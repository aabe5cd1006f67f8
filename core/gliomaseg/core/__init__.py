"""Images, geometry, the network and the one pipeline that every study goes through."""
