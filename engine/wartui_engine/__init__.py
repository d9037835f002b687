"""The games behind wartui: War in `war`, and Peer Pressure in `peer_pressure`."""
