//! Files on disk: opening, saving and recovering them.
