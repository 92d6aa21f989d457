"""The party as a spreadsheet, in and out."""
