(* The mean value form: f(x) lies in f(c) + f'(X) (X - c), one variable after another. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Bool.
From Interval Require Import Interval.Interval.
From Ineko Require Import Syntax Signs Enclosure Products Comparing Calculus.
Import ListNotations.
Open Scope R_scope.

Module Form (I : IntervalOps).
Module Import A := Arithmetic I.

Definition box := list (expr * I.type).
Definition in_box v (B : box) := forall e X, In (e, X) B -> inside X (value v e).

Section Precision.
Variable prec : I.precision.

Definition over (B : box) := enclose_with prec (fun e E =>
  match find (fun t => expr_beq e (fst t)) B with Some (_, X) => plain X | None => E end).

Lemma over_sound v B e : in_box v B -> encloses (over B e) (value v e).
Proof.
  intros H; apply enclose_with_sound; intros t E; destruct find as [[u X] |] eqn:F; [| easy].
  apply find_some in F as [F%H ->%same_expr]; easy.
Qed.

Definition moved (B : box) x X := (Var x, X) :: filter (fun t => negb (depends x (fst t))) B.

Lemma moved_sound v B x X t : in_box v B -> inside X t -> in_box (update v x t) (moved B x X).
Proof.
  intros H T e Y [[= <- <-] | [F%H D%negb_true_iff]%filter_In]; [simpl; now rewrite update_at | now rewrite independent].
Qed.

Fixpoint centred f (centre : list (nat * expr)) B :=
  match centre with
  | [] => fst (over B f)
  | (x, c) :: rest =>
      let X := fst (over B (Var x)) in let C := fst (over B c) in let wide := moved B x (I.join X C) in
      if differentiable (fun r e => shows r (snd (over wide e))) x f
      then I.add prec (centred f rest (moved B x C)) (I.mul prec (fst (over wide (slope x f))) (I.sub prec X C))
      else I.whole
  end.

Lemma centred_sound f centre : forall v B, in_box v B -> inside (centred f centre B) (value v f).
Proof.
  induction centre as [| [x c] rest IH]; intros v B H; [now apply over_sound |]; cbn [centred].
  destruct (over_sound v B (Var x) H) as [X _], (over_sound v B c H) as [C _]; cbn [value] in X.
  set (J := I.join _ _); destruct differentiable eqn:D; [| apply I.whole_correct].
  assert (wide : forall t, v x <= t <= value v c \/ value v c <= t <= v x -> in_box (update v x t) (moved B x J)).
  { intros t T; apply moved_sound; [easy |].
    destruct T as [T | T]; refine (Interval.contains_connected _ _ _ _ _ _ T); apply either; auto. }
  assert (smooth := fun t T => slope_sound v x t _
    (fun r e => shows_sound r _ _ (proj2 (over_sound _ _ e (wide t T)))) f D).
  assert (exists t, in_box (update v x t) (moved B x J) /\
    along v x f (v x) = along v x f (value v c) + along v x (slope x f) t * (v x - value v c)) as (t & T & E).
  { destruct (Req_dec (value v c) (v x)) as [E | N]; [exists (v x); split; [apply wide | rewrite E]; lra |].
    destruct (mean_value v x f _ _ N) as (t & T & E); try (eapply derivable_continuous, smooth; lra).
    - intros; apply smooth; lra.
    - exists t; split; [apply wide; lra | easy]. }
  unfold along in E; rewrite update_same in E; rewrite E.
  apply add; [now apply IH, moved_sound | apply mul; [now apply over_sound | now apply sub]].
Qed.

Definition positive_about C f centre :=
  let B := map (fun t => (t, fst (enclose prec (known C) (resolve (defs C) t)))) (distinct (unknowns f)) in
  shows Greater (interval_signs (centred f centre B)).

Lemma positive_about_sound v C f centre : faithful v C -> positive_about C f centre = true -> 0 < value v f.
Proof.
  intros (_ & D & K) H; refine (shows_sound Greater _ _ _ H).
  apply interval_signs_sound, centred_sound; intros e X (t & [= <- <-] & _)%in_map_iff.
  rewrite <- (resolve_value v _ t D); now apply enclose_sound.
Qed.
End Precision.
End Form.
Module FastForm := Form Doubles.
Module PreciseForm := Form BigFloats.

Definition positive_about C f centre :=
  let f := simplify f in
  FastForm.positive_about (Primitive_ops.PrimitiveFloat.PtoP 53) C f centre |||
  some (fun bits => PreciseForm.positive_about (BigFloat.PtoP bits) C f centre) (64%positive :: levels C).

Lemma positive_about_sound v C f centre : faithful v C -> positive_about C f centre = true -> 0 < value v f.
Proof.
  intros F [H | (bits & _ & H)%some_spec]%orb_prop; rewrite <- simplify_value; revert H;
    [now apply FastForm.positive_about_sound | now apply PreciseForm.positive_about_sound].
Qed.
