"""Mail coming in: stored, admitted, read and answered."""
