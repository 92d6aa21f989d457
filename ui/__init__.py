"""The window. Imports within it are relative, since the wheel moves it under gmscreen."""
