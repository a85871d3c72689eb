"""A whole class: finding the hand-ins, and reporting on them to the teacher."""
